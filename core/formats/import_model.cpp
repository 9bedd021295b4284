#include "core/formats/import_model.h"

#include "core/formats/model_formats.h"
#include "core/import/build_model.h"
#include "core/io/native_model.h"
#include "core/model/input_error.h"
#include "core/statechart/flatten.h"

#include <QFileInfo>

#include <fmt/format.h>

#include <cmath>
#include <set>

namespace pathfront {
namespace {

const ModelFormat& chooseFormat(std::string_view bytes, const QString& path) {
    if (const ModelFormat* format = formatOfExtension(path)) {
        return *format;
    }
    if (const ModelFormat* format = formatOfContent(bytes)) {
        return *format;
    }
    if (!path.isEmpty() && !sharedExtensions().contains(QFileInfo(path).suffix().toLower())) {
        return modelFormats().front();
    }
    QStringList titles;
    for (const ModelFormat& format : modelFormats()) {
        titles << format.title;
    }
    refuseAt(1, "this is no state machine in any of these formats: " + titles.join(u", ").toStdString());
}

std::map<std::string, int> linesByName(const Chart& chart) {
    std::map<std::string, int> lines;
    const auto add = [&lines](const auto& elements) {
        for (const auto& element : elements) {
            int& line = lines.try_emplace(element.name, element.line).first->second;
            line = line == element.line ? line : 0;
        }
    };
    add(chart.states);
    add(chart.transitions);
    return lines;
}

/// Flattening copies a transition to each state that inherits it, and with it whatever is assumed of it.
std::vector<Remark> eachOnceByLine(std::vector<Remark> remarks) {
    std::set<std::pair<int, std::string>> seen;
    std::erase_if(remarks, [&seen](const Remark& remark) {
        return !seen.emplace(remark.line, remark.line > 0 ? remark.message : remark.element + '\n' + remark.message)
                    .second;
    });
    std::ranges::stable_sort(remarks, {}, &Remark::line);
    return remarks;
}

ReadModel translated(std::string_view bytes, const ModelFormat& format) {
    const Chart flat = flatten(format.read(bytes));
    ImportedModel model = buildModel(flat);
    return {SyntaxTree(std::move(model.text)), ImportReport{format.title, eachOnceByLine(std::move(model.remarks)),
                                                            model.guards, model.untranslatedGuards, linesByName(flat)}};
}

/// From "line 12: cause" to the "file:12: cause" that editors follow.
std::string placedInFile(const QString& path, std::string_view refusal) {
    constexpr std::string_view kLine = "line ";
    if (path.isEmpty()) {
        return std::string(refusal);
    }
    return refusal.starts_with(kLine) ? fmt::format("{}:{}", path.toStdString(), refusal.substr(kLine.size()))
                                      : fmt::format("{}: {}", path.toStdString(), refusal);
}

} // namespace

std::string ImportReport::summary() const {
    std::string text =
        fmt::format("{}; {} assumption{}", format.toStdString(), remarks.size(), remarks.size() == 1 ? "" : "s");
    if (untranslatedGuards > 0) {
        text += fmt::format("; {} of {} guards ({}%) not translated, and left for the tester to arrange",
                            untranslatedGuards, guards, std::ceil(100.0 * untranslatedGuards / guards));
    } else if (guards > 0) {
        text += "; every guard translated";
    }
    return text;
}

ReadModel importModel(std::string bytes, const QString& path, const ModelFormat* format) {
    try {
        format = format != nullptr ? format : &chooseFormat(bytes, path);
        if (!format->isNative()) {
            return translated(bytes, *format);
        }
    } catch (const InputError& error) {
        std::string message = placedInFile(path, error.what());
        if (const ModelFormat* likely = formatOfContent(bytes); likely != nullptr && likely != format) {
            message += fmt::format(" (read as {}, but it looks like {})", format->title.toStdString(),
                                   likely->title.toStdString());
        }
        throw InputError(message);
    }
    return {parseNativeModel(std::move(bytes), path), std::nullopt};
}

} // namespace pathfront
