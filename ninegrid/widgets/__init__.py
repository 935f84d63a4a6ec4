"""Live views: ipywidgets controls over the scenes and figures of `ninegrid.plotting`."""
