"""The environment in the shapes that other libraries take. Each module has an extra of its name."""
