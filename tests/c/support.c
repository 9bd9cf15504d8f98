#include "support.h"

void report_failure(const char *message) { fail_msg("%s", message); }
