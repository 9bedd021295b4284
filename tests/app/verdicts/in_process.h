#pragma once

#include <QTemporaryDir>

#include <string>
#include <vector>

namespace pathfront::testing {

/// Runs the command line's commands in this process, since starting one for each would take most of the time.
class InProcessCli {
public:
    struct Result {
        int status = 0; ///< 2 if it refused its input; any other exception is passed on
        std::string out;
        std::string err;
    };

    Result run(const std::string& command, const std::vector<std::string>& arguments) const;

    /// In a folder that lasts as long as this does.
    std::string path(const QString& name) const { return folder_.filePath(name).toStdString(); }

private:
    QTemporaryDir folder_;
};

} // namespace pathfront::testing
