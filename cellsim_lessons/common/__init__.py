"""What every room needs: French, checks on arguments, files, grids and notebook output."""
