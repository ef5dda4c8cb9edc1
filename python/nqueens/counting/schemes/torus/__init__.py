"""The schemes of the torus's vector kernel, and the plain search that audits them."""
