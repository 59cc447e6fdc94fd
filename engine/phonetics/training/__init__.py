"""The scripts that make the files in resources/phonetics. The app never imports them."""
