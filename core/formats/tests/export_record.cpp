#include "core/formats/tests/export_record.h"

#include "core/io/files.h"
#include "core/io/json.h"
#include "core/model/input_error.h"

#include <QCryptographicHash>
#include <QDir>

#include <nlohmann/json.hpp>

namespace pathfront::inline formats {
namespace {

QString recordsPath(const QString& folder) {
    return QDir(folder).filePath(QStringLiteral(".pathfront-export"));
}

} // namespace

std::string digestOf(std::string_view bytes) {
    return QCryptographicHash::hash(QByteArrayView(bytes), QCryptographicHash::Sha256).toHex().toStdString();
}

std::vector<ExportRecord> loadExportRecords(const QString& folder) {
    std::vector<ExportRecord> records;
    try {
        for (const Json& json : parseJson(readFile(recordsPath(folder)))) {
            ExportRecord& record = records.emplace_back(ExportRecord{
                json.at("model"), QString::fromStdString(json.at("path")), json.at("title"), json.at("inputs"),
                json.at("main"), json.at("adapter"), json.at("files"), json.at("names")});
            // Nothing outside the folder is an export's to remove.
            std::erase_if(record.digests, [](const auto& file) { return file.first.find('/') != std::string::npos; });
        }
    } catch (const InputError&) {
        return {};
    } catch (const Json::exception&) {
        return {};
    }
    return records;
}

void saveExportRecords(const QString& folder, const std::vector<ExportRecord>& records) {
    Json all = Json::array();
    for (const ExportRecord& record : records) {
        all.push_back({{"model", record.modelName},
                       {"path", record.modelPath.toStdString()},
                       {"title", record.title},
                       {"inputs", record.inputs},
                       {"names", record.names},
                       {"main", record.mainFile},
                       {"adapter", record.adapter},
                       {"files", record.digests}});
    }
    writeFile(recordsPath(folder), all.dump(2, ' ', false, Json::error_handler_t::replace) + '\n');
}

} // namespace pathfront::inline formats
