#pragma once

#include "app/cli/option.h"

namespace pathfront::cli {

/// Where a command's result goes: as JSON into a file or to standard output, or else as a table.
class Destination {
public:
    Option fileOption(const std::string& what);
    Option jsonOption(const std::string& what);

    /// Throws InputError now, and not after the work, if the file cannot be written or is the model.
    void check(const std::string& modelPath) const;
    /// Throws InputError if the file is that one.
    void spare(const std::string& path, const std::string& what) const;

    bool wantsTable() const { return !json_ && !file_; }

    bool isFile() const { return file_.has_value(); }

    void write(std::string_view json) const;

private:
    std::optional<std::string> file_;
    bool json_ = false;
};

/// The value of a top-level field of a result, with one item on each line. The items are JSON already.
std::string jsonList(const std::vector<std::string>& items);

} // namespace pathfront::cli
