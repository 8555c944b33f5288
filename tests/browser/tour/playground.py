"""The three playgrounds, at rest, at their ends and when things go wrong."""


def tour(site, look):
    page = site.open(site.learner(), "#/playground/neuron", reduced_motion="reduce")
    page.get_by_text("sigmoid(−0.90)").wait_for()
    look(page, "playground-neuron")
    page.get_by_label("Weight w₂", exact=True).fill("-1000")
    page.get_by_text("sigmoid(−69,996.70)").wait_for()
    page.get_by_label("Bias b", exact=True).fill("")
    page.context.set_offline(True)
    page.get_by_label("Activation", exact=True).select_option("ReLU")
    look(page, "playground-errors")
    page.context.set_offline(False)

    page.get_by_role("link", name="Rolling downhill").click()
    page.get_by_role("button", name="Medium").click()
    page.get_by_role("button", name="Medium", pressed=True).wait_for()
    page.get_by_role("button", name="Play").click()
    look(page, "playground-descent")

    page.get_by_role("link", name="A network learning").click()
    page.get_by_label("Data set").wait_for()
    page.get_by_role("button", name="Play").click()
    look(page, "playground-network")
    for label, option in ("Activation", "None"), ("Optimiser", "Descent"), ("Learning rate", "10"):
        page.get_by_label(label).select_option(label=option)
    page.get_by_text("Training diverged").wait_for()
    look(page, "playground-diverged")
