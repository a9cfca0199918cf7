# The board, as the other modules see it. Start reading the core at board/position.pxd.
#
# Each module is one translation unit, made of the files in the folder of its name. What a .pxd file
# defines as `inline`, such as `play` and `undo`, is compiled into every module that uses it.

from libc.stdint cimport int16_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

include "board/position.pxd"
include "board/rules.pxd"
include "board/points.pxd"
include "board/regions.pxd"
include "board/benson.pxd"
include "board/ladder.pxd"
include "board/clock.pxd"
include "board/history.pxd"
include "board/replay.pxd"
