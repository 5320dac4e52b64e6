from serving import BRISK

exec(BRISK)
