# Whether some lines can each have a free square, on a different line of another family. If not, no
# search is needed to show that they cannot all have a queen. This is bipartite matching, by
# breadth-first augmenting paths.

from libc.stdint cimport int32_t
from libc.string cimport memset


cdef struct Square:
    int32_t lines[4]


cdef struct Graph:
    const Square* squares
    const char* free
    const int32_t* starts      # where each line's squares start in `members`
    const int32_t* members
    int lines
    # Working space, by line.
    int32_t* mate              # plus 1, or 0 for none
    int32_t* came_from
    int32_t* seen_for          # the last line whose search reached it, plus 1
    int32_t* queue


cdef inline bint augment(Graph* graph, int root, int family) noexcept nogil:
    """Give one more line a mate, moving others along if need be."""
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
    """Try the rows among these lines, and then the columns, against each later family."""
    cdef int own, family, i
    for own in range(2):
        for family in range(own + 1, 4):
            memset(graph.mate, 0, graph.lines * sizeof(int32_t))
            memset(graph.seen_for, 0, graph.lines * sizeof(int32_t))
            for i in range(count):
                if lines[i] // rows == own and not (halted[0] or augment(graph, lines[i], family)):
                    return False
    return True
