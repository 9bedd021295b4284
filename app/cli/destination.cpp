#include "app/cli/destination.h"

#include "app/cli/terminal.h"
#include "core/io/files.h"
#include "core/model/input_error.h"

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
    return {"--json", "", "Print " + what + " instead of a table", [this](const std::string&) { json_ = true; }};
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

} // namespace pathfront::cli
