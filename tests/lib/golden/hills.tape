# The fox runs left, and is in mid-jump at the end.
0 LEFT 1
2 TICKS 6
3 TICKS 6
4 SPACE 1
4 SPACE 0
