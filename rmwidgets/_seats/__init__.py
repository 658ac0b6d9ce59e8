"""The players' seats: a small server in the kernel, and what each seat is sent and may do."""
