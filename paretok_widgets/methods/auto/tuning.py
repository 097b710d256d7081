"""Every value that the default method was tuned by, and the limits on its cost.

`python -m benchmarks.ablation` shows what each step earns.
"""

# Preparing the columns
FEW = 30  # rows to judge a column or a single cloud by; distinct values of a rating or a code
RARE = 0.02  # a negligible chance: of a relation by luck, a row across a border, or a wild value
SLIGHT = 0.1  # a share that makes little difference: of a code's variance, or of the best score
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

# Choosing
LOW_DIMENSIONS = 3  # in more, a few hundred rows are too sparse to show most valleys
DECISIVE = 1.8  # a valley this many times as deep as chance and as the next one is kept
CONNECTIVITY = 0.4  # the power of connectivity, which is noisier than the evidence it is joined to
FORM = 0.18  # the power of the smallest cluster's share and of the weakest border's depth
CURVE = 0.9  # neighbourhoods with this share of their variance in one direction lie on a curve

# Limits on cost, set by the time that they take. Raising one should never hurt the answer.
K_MAX = 60  # at first; it doubles while the answer lies near it
SAMPLE_ROWS = 10_000  # leaves about 50 rows to a cluster with 0.5% of them
WIDE_SAMPLE_ROWS = 3_000
FIT_ROWS = 1_500  # that k-means and mixtures are fitted to
TEST_ROWS, TEST_COLUMNS, TEST_K = 400, 200, 10
SAMPLE_ALPHA = 0.8  # the share of alpha that is spent on those rows, before all rows are tested
MOST_FRAGMENTS = 400
FINALISTS = 3  # values of k that get a mixture
ROUNDS = 30  # of k-means and of EM
RESAMPLES = 2, 8, 24  # without a rival, as a rule, and while the vote is close
