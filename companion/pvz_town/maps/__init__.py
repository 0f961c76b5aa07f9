"""The town's map: its file, its checks, what is known of the box's, and our practice map."""
