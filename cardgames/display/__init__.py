"""Card art, the Jupyter widget, and the view's JavaScript and CSS."""
