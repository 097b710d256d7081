"""Every value that the default method was tuned by, and the limits on its cost.

`python -m benchmarks.ablation` shows what each step earns.
"""

# Preparing the columns
FEW = 30  # rows to judge a column or a single cloud by; distinct values of a rating or a code
RARE = 0.02  # a negligible chance: of a relation by luck, a row across a border, or a wild value
NO_CHANCE = 1e-9  # a chance so small that the columns must have been made that way
SLIGHT = 0.1  # a share that makes little difference: of a code's variance, or of a vote
SMOOTHNESS = 0.7  # how alike the counts of adjacent values are in a rounded measurement
SKEWNESS = 1.0  # amounts that are more skewed than this are logged
RANGE_RATIO = 10  # many columns share a unit if none spans this many times the median range
FEWEST_COMPONENTS = 10  # fewer can hide clusters
MOST_COMPONENTS = 50  # an embedding may need one for each topic
OUTLYING = 2.0  # an outlier's neighbourhood is at least this many times as wide as the others'
HANDFUL = 7  # so few rows beside many others are outliers, however close together

# Measuring valleys. Depths are in standard deviations.
NEIGHBOURS = 10  # fewer fall apart, and more jump narrow gaps
CHANCE_DEPTH = 2.3  # valleys up to this deep are common in a single cloud
DEEP = 3.7  # and valleys this deep hardly ever occur there
SLACK = 0.45  # radii on each side of a boundary; with less, chance valleys deepen with the rows
FACING = 1.25  # points within this many gaps of the other group face it, linked or not
UNEVENNESS = 0.04  # squared: density may swing by a fifth without making a valley
DRIFT = 0.35  # and by more along a curve or band, though not within a round cluster
PEAK_WIDTH = 0.5  # of the valley's width, at least, so that a few close points are no peak
AXIS_WINDOW = 1.5  # standard deviations: round groups have wide valleys, so try no narrow ones
ROUNDNESS = 0.7  # a normal cloud has about 0.9, and an even patch 0.3

# Choosing. The score's weights are fitted, and stand in weights.toml.
SMALLEST_GROUP = 3  # rows; any two points look like a cluster
TOLERANCE = 0.3  # a candidate that another beats by this share on both objectives is not scored
LOOSE = 0.8  # a cut parts shapes if k-means has less than this share of its sum of squares
FEW_CLUSTERS = 12  # mixtures earn nothing beyond this k, and agreement is with partitions up to it
ELBOW_STEPS = 3  # that the elbow looks ahead, as a single step of k-means can stall by chance
FIRM = 0.8  # the share from which a k is called firm
NEAR_TIE = 1 / 3  # of the answer's share: a k with this much is named beside it

# The rule of plain groups
PLAIN_SEPARATION = 4.3  # standard deviations; under 2% of a normal cloud lies across such a border
PLAIN_ROUNDNESS = 0.8
PLAIN_ROWS, PLAIN_ROWS_PER_COLUMN = 15, 6  # fewer look far apart along some axis by chance
PLAIN_LEAD = 1.5  # points over any coarser candidate, which is then no near tie

# Testing
BORDER_KS = 2, 3, 4, 6, 9  # few enough to be quick, and each near to any small k
TREE_WEIGHT = 0.25  # the tree's deepest valley varies far more by chance than a mean of five
CHANCE_GAP = 1.6  # a tree's longest edges often differ by this factor in one cloud
GAP_WEIGHT = 6  # three rows can show no deep valley, so a gap twice that wide counts as depth 4
EXACT = 1e-4  # the share of its variance that rounding to cents may leave a formula
CURVE = 0.8  # neighbourhoods with this share of their variance in one direction lie on a curve

# Limits on cost, set by the time that they take. Raising one should never hurt the answer.
K_MAX = 60  # unless deep valleys or the best score call for more
HEADROOM = 1.25  # a search looks this many times as far as the last k that might win
SAMPLE_ROWS = 10_000  # leaves about 50 rows to a cluster with 0.5% of them
WIDE_SAMPLE_ROWS = 3_000
FIT_ROWS = 1_500  # that k-means and mixtures are fitted to
RELATED_COLUMNS = 200  # that each column is checked against
TEST_ROWS = 400
SAMPLE_ALPHA = 0.8  # the share of alpha that is spent on those rows, before all rows are tested
MOST_FRAGMENTS = 400
KMEANS_ROUNDS = 30
EM_ROUNDS = 30
RESAMPLES = 2, 8, 24  # without a rival, as a rule, and while the vote is close
