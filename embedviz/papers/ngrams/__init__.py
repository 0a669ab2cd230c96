"""Gupta, Pagliardini and Jaggi (2019): training word n-grams beside the words leaves better word vectors."""
