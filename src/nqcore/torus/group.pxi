"""The torus's symmetries: the maps that take lines to lines, and so solutions to solutions.

Each symmetry is a linear map followed by one of the n^2 shifts. A linear map multiplies both
coordinates by a number coprime to n, and may combine that with a rotation, a reflection and the map
(x, y) -> (x + y, x - y).
"""

cdef enum:
    MOST_BLANK_SIDE = 37


cdef struct Map:
    # A map takes (x, y) to (ax + by, cx + dy), and then adds `shift`.
    uint8_t a, b, c, d
    Square shift


cdef struct LinearMaps:
    Map* items
    int count


cdef inline Square image(Map by, Square square, unsigned int n) noexcept nogil:
    return Square(
        (by.a * square.row + by.b * square.column + by.shift.row) % n,
        (by.c * square.row + by.d * square.column + by.shift.column) % n,
    )


cdef tuple SHAPES = (
    (1, 0, 0, 1), (1, 0, 0, -1), (0, 1, 1, 0), (0, 1, -1, 0),
    (1, 1, 1, -1), (1, 1, -1, 1), (1, -1, 1, 1), (-1, 1, 1, 1),
)


cdef LinearMaps linear_maps(Memory memory, int n) except *:
    if not 5 <= n <= MOST_BLANK_SIDE or gcd(n, 6) > 1:
        raise ValueError(f"the torus's symmetries take n from 5 to {MOST_BLANK_SIDE}, coprime to 6")
    cdef LinearMaps maps = LinearMaps(<Map*>memory.take(len(SHAPES) * n, sizeof(Map)), 0)
    cdef int unit, a, b, c, d
    for unit in range(1, n):
        for a, b, c, d in SHAPES if gcd(unit, n) == 1 else ():
            a, b, c, d = (n + a) * unit, (n + b) * unit, (n + c) * unit, (n + d) * unit
            maps.items[maps.count] = Map(a % n, b % n, c % n, d % n, Square(0, 0))
            maps.count += 1
    return maps
