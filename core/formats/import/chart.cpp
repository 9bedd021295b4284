#include "core/formats/import/chart.h"

#include "core/model/input_error.h"

namespace pathfront::inline formats {

void refuseAt(int line, const std::string& cause) {
    throw InputError(line > 0 ? "line " + std::to_string(line) + ": " + cause : cause);
}

} // namespace pathfront::inline formats
