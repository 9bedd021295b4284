#include "core/system/logs/log_file.h"

#include "core/model/input_error.h"
#include "core/system/line_json.h"
#include "core/system/logs/csv_rows.h"
#include "core/system/logs/line_splitter.h"
#include "core/system/logs/log_judge.h"

#include <QFile>
#include <QFileInfo>
#include <QRegularExpression>
#include <QScopeGuard>
#include <fmt/format.h>

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

namespace pathfront::inline system {
namespace {

constexpr std::size_t kChunkBytes = std::size_t{1} << 16U;

[[noreturn]] void refuseLogFile(const QString& path) {
    const int error = errno;
    throw InputError(fmt::format("cannot read '{}': {}", path.toStdString(),
                                 error == EISDIR ? "it is a folder" : std::generic_category().message(error)));
}

/// A table of transitions may have the headings input, output and state too, but it also says where each leads.
bool isHeaderOfLog(const CsvHeader& header) {
    static const QRegularExpression kTarget(QStringLiteral(R"(^(next|new ?state|target|dest|dst|to\b|to_))"),
                                            QRegularExpression::CaseInsensitiveOption);
    return std::ranges::none_of(header.headings, [](const std::string& heading) {
        return kTarget.match(QString::fromStdString(heading)).hasMatch();
    });
}

bool isLineOfLog(std::string_view line) {
    if (!line.starts_with('{')) {
        const std::optional<CsvHeader> header = logHeaderIn(line);
        return header && header->headings.size() > 1 && isHeaderOfLog(*header);
    }
    LineJsonParser parser;
    LogFields<bool> fields;
    const simdjson::dom::object object = parser.parse(line.substr(0, line.rfind('}') + 1)).get_object().value();
    for (const auto field : object) {
        fields.offer(field.key, true);
    }
    return fields[LogField::Input] || fields[LogField::Reset] || fields[LogField::Event];
}

} // namespace

LogResult judgeLogFile(const MachineRef& machine, const QString& path, const LogOptions& options,
                       const std::stop_token& stop, const LogProgress& progress) {
    constexpr int kPatience = 50; // ms, after which a stop is looked for
    // QFile could not be stopped while it waits for a pipe.
    const int file = path == u"-" ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                  : open(QFile::encodeName(path).constData(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0) {
        refuseLogFile(path);
    }
    const auto closing = qScopeGuard([file] { close(file); });
    struct stat status{};
    const auto size = static_cast<double>(fstat(file, &status) == 0 && S_ISREG(status.st_mode) ? status.st_size : 0);

    LogJudge judge(machine, options);
    std::string chunk(kChunkBytes, '\0');
    double done = 0;
    for (bool goesOn = true; goesOn && !stop.stop_requested();) {
        pollfd waited{.fd = file, .events = POLLIN};
        if (poll(&waited, 1, kPatience) <= 0) {
            continue;
        }
        const ssize_t count = read(file, chunk.data(), chunk.size());
        if (count < 0 && errno != EINTR && errno != EAGAIN) {
            refuseLogFile(path);
        }
        if (count >= 0) {
            goesOn = judge.take(std::string_view(chunk).substr(0, count), stop);
            done += static_cast<double>(count);
            progress(judge.result(), size > 0 ? std::min(done / size, 1.0) : 0);
        }
    }
    return judge.result();
}

bool looksLikeLog(const QString& path) {
    constexpr int kFirstLines = 20;
    const QString suffix = QFileInfo(path).suffix().toLower();
    if (QStringList{"jsonl", "ndjson", "log"}.contains(suffix)) {
        return true;
    }
    QFile file(path);
    if (!QStringList{"json", "csv", "tsv", "txt", ""}.contains(suffix) || !QFileInfo(path).isFile() ||
        !file.open(QIODevice::ReadOnly)) {
        return false;
    }
    LineSplitter lines;
    lines.add(file.read(kChunkBytes).toStdString());
    lines.add({});
    try {
        for (auto line = lines.next(); line && lines.number() <= kFirstLines; line = lines.next()) {
            if (isLineOfLog(withoutBlanks(line->substr(line->starts_with('[') ? 1 : 0)))) {
                return true;
            }
        }
        return false;
    } catch (const InputError&) {
        return false;
    }
}

} // namespace pathfront::inline system
