/* Random programs, from a grammar in which every sentence is legal. */
#include "reference/barrier/flow.h"

#include <string.h>

/* Besides statements, a rule holds:
 *     *  a stretch that all work-items go through together, and that leaves no access to a cell pending
 *     @  the same as the body of a loop, so it may also break and continue
 *     <  code that may diverge and that puts           >  the same, but it gets
 *     ~  such code that does what its surroundings do  !  the put or get itself
 *     #  one of the forms in which a value is kept
 * The first rule of each list has no way to go deeper. */
static const char *const together[] = {"<b>b", "U(*:*)", "U(*)m", "L(@)",  "W(@)",     "F(*)",    "#(*)",
                                       "G(*)", "**",     "*U(r)", "N(b)*", "S(*:m:*)", "Q(b*:b)", "#(<b>)b"};
static const char *const bodies[] = {"*", "*U(k)m", "U(c)*", "*D(c)m", "*U(mk)*", "N(k)*"};
static const char *const apart[] = {"m!",    "D(~:m)", "T(~)",     "T(m:~)",   "V(~)", "V(D(k)~)",
                                    "N(r)~", "N(b)~",  "T(N(r)~)", "F(D(r)~)", "#(~)", "V(D(c)~)"};

static void expand(struct text *text, struct random *random, const char *rule, char access, unsigned depth)
{
    for (; *rule; rule++) {
        unsigned deeper = depth ? depth - 1 : 0;
        if (*rule == '*')
            expand(text, random, together[depth ? 1 + random_below(random, LENGTH(together) - 1) : 0], 0,
                   deeper);
        else if (*rule == '@')
            expand(text, random, bodies[random_below(random, LENGTH(bodies))], 0, depth);
        else if (*rule == '<' || *rule == '>')
            expand(text, random, "~", *rule == '<' ? 'p' : 'g', random_below(random, 3));
        else if (*rule == '~')
            expand(text, random, apart[depth ? random_below(random, LENGTH(apart)) : 0], access, deeper);
        else if (*rule == '#')
            text_append(text, "%d", (int)random_below(random, KEPT_FORMS));
        else
            text_append(text, "%c", *rule == '!' ? access : *rule);
    }
}

const char *flow_draw(struct arena *arena, struct random *random)
{
    enum { LONGEST = 72 }; /* drivers that copy code for each barrier take too long over more */
    struct text text;
    do {
        text = (struct text){.arena = arena};
        expand(&text, random, "*>", 0, 2);
    } while (text.length > LONGEST);
    return text.data;
}
