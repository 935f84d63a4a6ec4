"""The search tree as a scene: layout strategies and one painter of nodes and edges."""
