import sys

from rmwidgets._launch import main

sys.exit(main())
