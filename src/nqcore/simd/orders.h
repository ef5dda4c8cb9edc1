/* For instruction sets that compress a vector by a table of shuffles. */
#include <stdint.h>

/* Write the shuffle that moves the lanes of `mask` to the front and the others to the back. A lane
 * is `parts` of the units that the shuffle moves. */
static void write_order(unsigned mask, int lanes, int parts, uint8_t *order) {
    for (int wanted = 1; wanted >= 0; wanted--)
        for (int part = 0; part < lanes * parts; part++)
            if ((int)((mask >> (part / parts)) & 1) == wanted) *order++ = (uint8_t)part;
}
