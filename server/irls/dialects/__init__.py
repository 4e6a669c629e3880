"""What irls knows of each dialect: packs, properties and custom syntax."""
