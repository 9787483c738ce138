/* Prints the worlds' hashes, as whichever compiler built it finds them. */
#include "tests/common/worlds/checks/hash_report.h"

#include <stdio.h>

int main(void)
{
    return fputs(hash_report(), stdout) < 0;
}
