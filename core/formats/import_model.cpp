#include "core/formats/import_model.h"

#include "core/formats/model_formats.h"
#include "core/formats/models/graphwalker/walk_model.h"
#include "core/formats/script/build_model.h"
#include "core/formats/statechart/normalize.h"
#include "core/io/files.h"
#include "core/io/native_model.h"
#include "core/model/input_error.h"

#include <QDir>
#include <QFileInfo>

#include <fmt/format.h>

#include <cmath>
#include <set>

namespace pathfront::inline formats {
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
        if (format.isReadable()) {
            titles << format.title;
        }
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

/// An arrow is copied for each of its events, and with it whatever is assumed of it.
std::vector<Remark> eachOnceByLine(std::vector<Remark> remarks) {
    std::set<std::pair<int, std::string>> seen;
    std::erase_if(remarks, [&seen](const Remark& remark) {
        return !seen.emplace(remark.line, remark.line > 0 ? remark.message : remark.element + '\n' + remark.message)
                    .second;
    });
    std::ranges::stable_sort(remarks, {}, &Remark::line);
    return remarks;
}

ReadModel translated(Chart chart, const ModelFormat& format, std::map<int, QString> files = {}) {
    chart = normalized(std::move(chart));
    ImportedModel model = buildModel(chart);
    return {SyntaxTree(std::move(model.text)),
            ImportReport{format.title, eachOnceByLine(std::move(model.remarks)), model.guards, model.untranslatedGuards,
                         linesByName(chart), std::move(files)}};
}

WalkFile readWalk(std::string_view bytes, const ModelFormat& format) {
    if (format.name != "graphwalker" && format.name != "graphml") {
        refuseAt(0, "only GraphWalker's models, in JSON or GraphML, can be joined from several files");
    }
    return format.name == "graphml" ? readWalkGraphMl(bytes) : readWalkJson(bytes);
}

std::set<std::string> sharedStatesIn(const QString& path) {
    const std::string bytes = readFile(path);
    const WalkFile file = readWalk(bytes, chooseFormat(bytes, path));
    std::set<std::string> names;
    for (const WalkModel& model : file.models) {
        for (const WalkVertex& vertex : model.vertices) {
            names.insert(vertex.sharedState);
        }
    }
    names.erase("");
    return names;
}

ReadModel joined(const QStringList& paths, const ModelFormat* given) {
    const ModelFormat* format = nullptr;
    ImportReport places;
    WalkFile all;
    int lines = 0;
    for (const QString& path : paths) {
        const std::string bytes = readFile(path);
        try {
            format = given != nullptr ? given : &chooseFormat(bytes, path);
            all.append(readWalk(bytes, *format), QFileInfo(path).completeBaseName().toStdString(), lines);
        } catch (const InputError& error) {
            throw error.inFile(path.toStdString());
        }
        places.files[lines + 1] = path;
        lines += static_cast<int>(std::ranges::count(bytes, '\n')) + 1;
    }
    try {
        return translated(chartOfWalk(std::move(all)), *format, places.files);
    } catch (const InputError& error) {
        const ImportPlace place = places.placeOf(error.line());
        throw InputError(error.cause(), place.line, place.file.toStdString());
    }
}

} // namespace

ImportPlace ImportReport::placeOf(int line) const {
    const auto next = files.upper_bound(line);
    if (next == files.begin()) {
        return {{}, line};
    }
    return {std::prev(next)->second, line - std::prev(next)->first + 1};
}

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
        if (!format->isReadable()) {
            throw InputError("a model can be written as a " + format->title.toStdString() + ", but not read from one");
        }
        if (!format->isNative()) {
            return translated(format->read(bytes), *format);
        }
    } catch (const InputError& error) {
        std::string cause = error.cause();
        if (const ModelFormat* likely = formatOfContent(bytes); likely != nullptr && likely != format) {
            cause += fmt::format(" (read as {}, but it looks like {})", format->title.toStdString(),
                                 likely->title.toStdString());
        }
        throw InputError(cause, error.line(), path.toStdString());
    }
    SyntaxTree syntax(std::move(bytes));
    requireKnownVersion(syntax, path);
    return {std::move(syntax), std::nullopt};
}

QStringList modelFilesIn(const QStringList& paths) {
    QStringList files;
    for (const QString& path : paths) {
        if (!QFileInfo(path).isDir()) {
            files << path;
            continue;
        }
        const qsizetype before = files.size();
        for (const QFileInfo& file : QDir(path).entryInfoList({"*.json", "*.graphml"}, QDir::Files, QDir::Name)) {
            // Tests and settings lie beside models, and are JSON too.
            if (formatOfExtension(file.filePath())->name == "graphml" ||
                readFile(file.filePath()).find("\"vertices\"") != std::string::npos) {
                files << file.filePath();
            }
        }
        if (files.size() == before) {
            throw InputError(
                fmt::format("cannot read '{}': it is a folder with no GraphWalker models", path.toStdString()));
        }
    }
    files.removeDuplicates();
    return files;
}

bool belongTogether(const QStringList& paths) {
    std::vector<std::set<std::string>> shared;
    std::map<std::string, int> filesWith;
    try {
        for (const QString& path : paths) {
            for (const std::string& name : shared.emplace_back(sharedStatesIn(path))) {
                ++filesWith[name];
            }
        }
    } catch (const std::exception&) {
        return false; // whoever reads that file by itself is told what is wrong with it
    }
    return std::ranges::all_of(shared, [&filesWith](const std::set<std::string>& names) {
        return std::ranges::any_of(names, [&filesWith](const std::string& name) { return filesWith[name] > 1; });
    });
}

ReadModel importFiles(const QStringList& paths, const ModelFormat* format) {
    const QStringList files = modelFilesIn(paths);
    return files.size() == 1 ? importModel(readFile(files.front()), files.front(), format) : joined(files, format);
}

} // namespace pathfront::inline formats
