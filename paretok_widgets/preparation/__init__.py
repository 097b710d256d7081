"""From a table's features to points whose distances mean something.

    features → filling, or reduction → geometry → coordinates → scaling → points

Each step is fitted to rows and kept as plain values, so that it does the same to new rows.
"""
