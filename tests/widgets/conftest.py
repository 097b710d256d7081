import numpy as np
import pytest

import paretok_widgets as pk


@pytest.fixture
def frame():
    frame = pk.datasets.iris()[0].set_axis([f"flower {i}" for i in range(150)])
    frame.iloc[3, 1:3] = np.nan
    return frame.rename(columns={frame.columns[0]: "<script>it's</script>"})
