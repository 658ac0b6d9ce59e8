"""The days between fights: time, healing, experience, the road and the town."""
