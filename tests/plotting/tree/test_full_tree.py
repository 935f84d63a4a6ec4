"""The tree of the answer key."""

from scenes import extract_svg_text, get_run

from ninegrid.plotting.tree.full_tree import render_tree_svg


def test_render_tree_svg_is_small_and_labels_every_node():
    run = get_run("textbook")
    svg = render_tree_svg(run)
    assert len(svg) < 6000 and "<title" not in svg
    assert all(f"#{node.number} f={node.f}" in extract_svg_text(svg) for node in run.trace.nodes)
