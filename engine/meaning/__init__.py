"""What words mean and how common they are."""
