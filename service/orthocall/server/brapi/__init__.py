"""The read side of BrAPI v2.1's genotyping module. A study is a variant set, and a sample a call set."""
