"""What our engine answers to `uci`. Others may well take its name; the author tells it apart."""

NAME = "Succession"
AUTHOR = "the Succession Chess project"
