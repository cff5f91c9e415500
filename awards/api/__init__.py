"""What every API route is built on, and the routes of the content collections."""
