#include "core/model/input_error.h"

namespace pathfront::inline model {
namespace {

std::string placePrefix(int line, const std::string& file) {
    if (line <= 0) {
        return file.empty() ? "" : file + ": ";
    }
    return (file.empty() ? "line " : file + ":") + std::to_string(line) + ": ";
}

} // namespace

InputError::InputError(const std::string& cause, int line, const std::string& file)
    : std::runtime_error(placePrefix(line, file) + cause), line_(line), causeStart_(placePrefix(line, file).size()) {}

} // namespace pathfront::inline model
