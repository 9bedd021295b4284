#include "core/study/study_files.h"

#include "core/io/csv.h"
#include "core/io/files.h"
#include "core/io/json.h"
#include "core/io/tests_file.h"
#include "core/model/input_error.h"
#include "core/model/name_table.h"
#include "core/model/spelling.h"

#include <QCryptographicHash>
#include <QDir>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <cmath>

namespace pathfront::inline study {
namespace {

QString inFolder(const QString& folder, const std::string& name) {
    return QDir(folder).filePath(QString::fromStdString(name));
}

Json settingsOf(const Study& study) {
    const StudyOptions& options = study.options();
    Json settings{{"study", nameIn(kStudyNames, options.kind)},
                  {"models", namesOf(options.models)},
                  {"seed", options.seed},
                  {"quick", options.quick}};
    for (const Algorithm algorithm :
         options.kind == StudyKind::Fronts ? options.algorithms : std::vector<Algorithm>()) {
        settings["algorithms"].push_back(nameIn(kAlgorithmNames, algorithm));
    }
    return settings;
}

std::string textOf(const Json& json, int indent) {
    return json.dump(indent, ' ', false, Json::error_handler_t::replace) + "\n";
}

// It covers the measurements too, so a damaged file is measured again rather than trusted.
std::string sealOf(const Study& study, std::string_view modelTexts, const Json& measured) {
    const std::string all =
        fmt::format("{}{}{}{}", PATHFRONT_VERSION, textOf(settingsOf(study), -1), modelTexts, textOf(measured, -1));
    return QCryptographicHash::hash(QByteArray::fromStdString(all), QCryptographicHash::Sha256).toHex().toStdString();
}

} // namespace

std::string printCsv(const StudyTable& table) {
    std::string text = fmt::format("{}\n", fmt::join(table.columns, ","));
    for (const auto& row : table.rows) {
        for (const StudyTable::Entry& entry : row) {
            const auto* number = std::get_if<double>(&entry);
            text += number == nullptr     ? csvCell(std::get<std::string>(entry))
                    : std::isnan(*number) ? ""
                                          : fmt::to_string(*number);
            text += &entry == &row.back() ? '\n' : ',';
        }
    }
    return text;
}

std::string printSummary(const Study& study, const StudyReport& report, std::size_t unitsDone) {
    Json summary = settingsOf(study);
    summary["complete"] = unitsDone == study.units();
    summary.update(jsonOf({report.summary}));
    for (const StudyTable& table : report.tables) {
        Json& rows = summary["tables"][table.name] = Json::array();
        for (const auto& row : table.rows) {
            Json& object = rows.emplace_back();
            for (std::size_t i = 0; i < row.size(); ++i) {
                std::visit([&](const auto& entry) { object[table.columns[i]] = entry; }, row[i]);
            }
        }
    }
    return textOf(summary, 2);
}

void prepareStudyFolder(const QString& folder) {
    if (!QDir().mkpath(folder)) {
        throw InputError("cannot make the folder " + folder.toStdString());
    }
    checkWritable(inFolder(folder, "summary.json"));
}

void writeStudy(const QString& folder, const Study& study, const StudyReport& report, std::size_t unitsDone) {
    prepareStudyFolder(folder);
    writeFile(inFolder(folder, "runs.csv"), printCsv(report.runs));
    writeFile(inFolder(folder, "summary.json"), printSummary(study, report, unitsDone));
    if (report.moreRuns) {
        writeFile(inFolder(folder, report.moreRuns->name + ".csv"), printCsv(*report.moreRuns));
    }
    for (const StudyTable& table : report.tables) {
        writeFile(inFolder(folder, table.name + ".csv"), printCsv(table));
        writeFile(inFolder(folder, table.name + ".tex"), printLatex(table));
    }
    for (const StudyFigure& figure : report.figures) {
        writeFile(inFolder(folder, figure.name + ".svg"), figure.svg);
    }
}

void writeProgress(const QString& folder, const Study& study, std::string_view modelTexts,
                   const Measurements& measured) {
    const Json units = measured;
    writeFile(inFolder(folder, "progress.json"),
              textOf({{"seal", sealOf(study, modelTexts, units)}, {"units", units}}, -1));
}

Measurements readProgress(const QString& folder, const Study& study, std::string_view modelTexts) {
    const QString path = inFolder(folder, "progress.json");
    if (!QFile::exists(path)) {
        return {};
    }
    try {
        const Json progress = parseJson(readFile(path, kTestsFileBytes));
        return progress.at("seal") == sealOf(study, modelTexts, progress.at("units"))
                   ? progress.at("units").get<Measurements>()
                   : Measurements();
    } catch (const std::exception&) {
        return {};
    }
}

} // namespace pathfront::inline study
