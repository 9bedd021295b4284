#include "core/formats/import/chart.h"

#include "core/model/input_error.h"

namespace pathfront::inline formats {

void refuseAt(int line, const std::string& cause) {
    throw InputError(cause, line);
}

} // namespace pathfront::inline formats
