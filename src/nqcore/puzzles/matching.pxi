# A quick test that can show a puzzle to have no solution, without any search.
#
# In a solution, the queens of the open rows all have different columns. So it must be possible to
# match each open row to a column of its own, through a free square. The same holds for rows against
# each family of diagonals, and for columns against each family of diagonals. Each of these is a
# bipartite matching, which is found by breadth-first search for augmenting paths.


cdef struct Square:
    int32_t lines[4]


cdef struct Graph:
    const Square* squares
    const char* free
    const int32_t* starts      # where each line's squares start in `members`
    const int32_t* members
    int lines
    # The rest is working space, indexed by line.
    int32_t* mate              # 1 + the line that this line is matched to, or 0 for none
    int32_t* came_from
    int32_t* seen_for          # 1 + the last root whose search reached this line
    int32_t* queue


cdef inline bint augment(Graph* graph, int root, int family) noexcept nogil:
    """Match the line `root` to a line of `family`, and rematch other lines if need be."""
    cdef int head = 0, tail = 1, line, other, i
    graph.queue[0] = root
    while head < tail:
        line = graph.queue[head]
        head += 1
        for i in range(graph.starts[line], graph.starts[line + 1]):
            other = graph.squares[graph.members[i]].lines[family]
            if not graph.free[graph.members[i]] or graph.seen_for[other] == root + 1:
                continue
            graph.seen_for[other], graph.came_from[other] = root + 1, line
            if graph.mate[other]:
                graph.queue[tail] = graph.mate[other] - 1
                tail += 1
                continue
            while other >= 0:
                line = graph.came_from[other]
                graph.mate[other] = line + 1
                graph.mate[line], other = other + 1, graph.mate[line] - 1
            return True
    return False


cdef inline bint can_match(
    Graph* graph, const int32_t* lines, int count, int rows, volatile int* halted
) noexcept nogil:
    """Return whether the rows and the columns in `lines` can be matched to each later family."""
    cdef int own, family, i
    for own in range(2):
        for family in range(own + 1, 4):
            memset(graph.mate, 0, graph.lines * sizeof(int32_t))
            memset(graph.seen_for, 0, graph.lines * sizeof(int32_t))
            for i in range(count):
                if lines[i] // rows == own and not (halted[0] or augment(graph, lines[i], family)):
                    return False
    return True
