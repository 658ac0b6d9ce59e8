"""The days between fights: healing, experience, travel and money."""
