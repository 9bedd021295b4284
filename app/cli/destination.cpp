#include "app/cli/destination.h"

#include "app/cli/terminal.h"
#include "core/io/files.h"
#include "core/model/input_error.h"

#include <fmt/ranges.h>

namespace pathfront::cli {

Option Destination::fileOption(const std::string& what) {
    return {"-o,--output", "FILE", "Write " + what + " to this file", [this](const std::string& path) {
                if (path.empty()) {
                    throw InputError("the file's name is empty");
                }
                if (path == "-") {
                    json_ = true;
                } else {
                    file_ = path;
                }
            }};
}

Option Destination::jsonOption(const std::string& what) {
    return flagOption("--json", "Print " + what + " instead of a table", json_);
}

void Destination::check(const std::string& modelPath) const {
    spare(modelPath, "the model");
    if (file_) {
        checkWritable(QString::fromStdString(*file_));
    }
}

void Destination::spare(const std::string& path, const std::string& what) const {
    if (file_ && isSameFile(QString::fromStdString(*file_), QString::fromStdString(path))) {
        throw InputError("will not write to '" + *file_ + "': it is " + what);
    }
}

void Destination::write(std::string_view json) const {
    if (file_) {
        writeFile(QString::fromStdString(*file_), printableLines(json));
    } else {
        printLines(json);
    }
}

std::string jsonList(const std::vector<std::string>& items) {
    return items.empty() ? "[]" : fmt::format("[\n    {}\n  ]", fmt::join(items, ",\n    "));
}

} // namespace pathfront::cli
