#include "core/formats/tests/export_folder.h"

#include "core/formats/tests/identifiers.h"
#include "core/formats/tests/text.h"
#include "core/io/files.h"
#include "core/io/json.h"
#include "core/io/tests_file.h"
#include "core/model/input_error.h"
#include "core/model/spelling.h"

#include <QCryptographicHash>
#include <QDir>
#include <QRegularExpression>

#include <nlohmann/json.hpp>

#include <map>
#include <set>

namespace pathfront::inline formats {
namespace {

using exporting::Casing;
using exporting::identifier;

/// What an export of several files notes in its folder, so that the next knows which files and which adapter are its
/// own.
struct ExportRecord {
    std::string modelName;
    QString modelPath; ///< from the folder; empty if the model had no file
    std::string title;
    std::set<std::string> inputs; ///< as the methods of a Python adapter
    std::string mainFile;
    std::string adapter;
    std::map<std::string, std::string> digests; ///< of each file, as it was written
    std::set<std::string> names;                ///< of the states and outputs
};

QString recordsPath(const QString& folder) {
    return QDir(folder).filePath(QStringLiteral(".pathfront-export"));
}

std::string hexDigestOf(std::string_view bytes) {
    return QCryptographicHash::hash(QByteArrayView(bytes), QCryptographicHash::Sha256).toHex().toStdString();
}

/// None if the folder's note is missing or damaged.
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

/// `vending` and `_adapter.py`; nothing for a name that no export gives.
std::pair<std::string, std::string> partsOfAdapter(const std::string& name) {
    static const QRegularExpression kAdapter(
        QStringLiteral(R"(^(\w+)(_adapter\.py|_adapter\.h|_adapter\.mjs|Adapter\.java)$)"));
    const QRegularExpressionMatch match = kAdapter.match(QString::fromStdString(name));
    return {match.captured(1).toStdString(), match.captured(2).toStdString()};
}

std::set<std::string> inputsIn(const std::string& adapterText) {
    static const QRegularExpression kMethod(QStringLiteral(R"((?:async|def|Outputs|Output>) (on[_A-Z]\w*)\()"));
    std::set<std::string> inputs;
    for (const QRegularExpressionMatch& match : kMethod.globalMatch(QString::fromStdString(adapterText))) {
        inputs.insert(identifier(match.captured(1).toStdString(), Casing::Snake));
    }
    return inputs;
}

bool shareHalf(const std::set<std::string>& a, const std::set<std::string>& b) {
    const auto shared = std::ranges::count_if(a, [&](const std::string& each) { return b.contains(each); });
    return shared > 0 && 2 * shared >= std::ssize(a) + std::ssize(b) - shared;
}

QString plainWords(const std::string& name) {
    return QString::fromStdString(identifier(name, Casing::Snake, "of"));
}

/// The main file's name with a gap where the model's is.
QString patternOf(const ExportRecord& record) {
    return plainWords(record.mainFile).replace(plainWords(record.modelName).sliced(2), QStringLiteral("*"));
}

class ExportFolder {
public:
    explicit ExportFolder(const QString& path) : folder_(path), records_(loadExportRecords(path)) {}

    std::string otherAdapterStem(const ExportRequest& request, const ExportedFiles& files) const {
        if (std::ranges::none_of(files, &ExportedFile::isAdapter)) {
            return {};
        }
        const ExportRecord now = recordOf(request, files);
        const std::string adapter = adapterFor(now);
        return adapter == now.adapter ? "" : partsOfAdapter(adapter).first;
    }

    SavedExport save(const ExportRequest& request, const ExportedFiles& files, const QStringList& sources) {
        if (files.empty()) {
            throw InputError("there is nothing to write");
        }
        refuseHarm(files, sources);
        if (!QDir().mkpath(folder_.path())) {
            throw InputError("cannot make the folder '" + folder_.path().toStdString() + "'");
        }
        ExportRecord now = recordOf(request, files);
        SavedExport saved;
        for (const ExportedFile& file : files) {
            const QString path = pathOf(file.name);
            if (file.isAdapter) {
                saved.adapter = path;
                saved.adapterIsNew = !QFileInfo::exists(path);
            } else {
                saved.written.append(path);
            }
            now.digests[file.name] = hexDigestOf(file.text);
            const bool isWritten = !file.isAdapter || saved.adapterIsNew;
            if (isWritten) {
                writeFile(path, file.text);
            }
            // Exports may share a file, and an adapter that is kept is as it was written earlier.
            for (ExportRecord& record : records_) {
                if (const auto shared = record.digests.find(file.name); shared != record.digests.end()) {
                    shared->second = now.digests[file.name] = isWritten ? now.digests[file.name] : shared->second;
                }
            }
        }
        // A device such as /dev/stdout has no folder to keep a record in.
        if (QFileInfo(saved.written.front()).isFile()) {
            saved.removed = replaceRecords(std::move(now), sources);
        }
        return saved;
    }

private:
    QString pathOf(const std::string& name) const {
        return folder_.path() == u"." ? QString::fromStdString(name) : folder_.filePath(QString::fromStdString(name));
    }

    std::optional<std::string> textOf(const std::string& name) const {
        try {
            return QFileInfo(pathOf(name)).isFile() ? std::optional(readFile(pathOf(name), kTestsFileBytes))
                                                    : std::nullopt;
        } catch (const InputError&) {
            return std::nullopt;
        }
    }

    bool isAsWritten(const ExportRecord& record, const std::string& name) const {
        const std::optional<std::string> text = record.digests.contains(name) ? textOf(name) : std::nullopt;
        return text && hexDigestOf(*text) == record.digests.at(name);
    }

    bool hasLostItsModel(const ExportRecord& record) const {
        return record.modelPath.isEmpty() || !folder_.exists(record.modelPath);
    }

    bool isUnderAnEarlierName(const ExportRecord& record, const ExportRecord& now) const {
        const bool isACopy = record.title == now.title && (!now.title.empty() || shareHalf(record.names, now.names));
        const bool isAnother = !record.title.empty() && !now.title.empty() && record.title != now.title;
        return shareHalf(record.inputs, now.inputs) && !isAnother && (isACopy || hasLostItsModel(record));
    }

    // The tests of a model that is still there under its old name stay.
    bool isReplacedBy(const ExportRecord& record, const ExportRecord& now) const {
        const bool isNewName = std::ranges::count(records_, now.modelName, &ExportRecord::modelName) == 0;
        return record.mainFile == now.mainFile || (isNewName && isUnderAnEarlierName(record, now) &&
                                                   hasLostItsModel(record) && patternOf(record) == patternOf(now));
    }

    ExportRecord recordOf(const ExportRequest& request, const ExportedFiles& files) const {
        const Model& model = request.machine->model();
        ExportRecord record{.modelName = request.modelName, .title = model.title, .mainFile = files.front().name};
        if (!request.modelPath.isEmpty()) {
            record.modelPath =
                QDir(folder_.absolutePath()).relativeFilePath(QFileInfo(request.modelPath).absoluteFilePath());
        }
        for (const Signal& input : model.inputs) {
            record.inputs.insert(identifier(input.name, Casing::Snake, "on"));
        }
        for (const auto& names : {namesOf(model.written().states), namesOf(model.outputs)}) {
            record.names.insert(names.begin(), names.end());
        }
        if (const auto adapter = std::ranges::find_if(files, &ExportedFile::isAdapter); adapter != files.end()) {
            record.adapter = adapter->name;
        }
        return record;
    }

    // Version 0.1.0 kept no record, but a file of tests begins by naming its adapter and its model. Nothing says
    // whether the user has changed that file since, so it is never removed.
    std::vector<ExportRecord> unrecordedExports(const ExportRecord& now) const {
        static const QRegularExpression kHeading(
            QStringLiteral(R"(^.{3}Written by Pathfront\. .* your part is in (\w+\.\w+)\..*\n+(?:#|//) Model: (.*))"));
        constexpr qint64 kHeadingBytes = 2000;

        const QString sameKind = "*." + QFileInfo(QString::fromStdString(now.mainFile)).suffix();
        std::vector<ExportRecord> found;
        for (const QString& name : folder_.entryList({sameKind}, QDir::Files)) {
            QFile file(folder_.filePath(name));
            const auto match = kHeading.match(
                file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.read(kHeadingBytes)) : QString());
            ExportRecord record{.mainFile = name.toStdString(), .adapter = match.captured(1).toStdString()};
            if (!match.hasMatch() || std::ranges::count(records_, record.adapter, &ExportRecord::adapter) > 0) {
                continue;
            }
            record.modelName = partsOfAdapter(record.adapter).first;
            const std::string title = match.captured(2).toStdString();
            if (title == exporting::oneLine(now.title)) {
                record.title = now.title;
            } else if (plainWords(title) != plainWords("Untitled")) {
                continue; // Its model has another name, and may well be somewhere else.
            }
            record.inputs = inputsIn(textOf(record.adapter).value_or(""));

            found.push_back(std::move(record));
        }
        return found;
    }

    std::string adapterFor(const ExportRecord& now) const {
        const auto [stem, ending] = partsOfAdapter(now.adapter);
        std::vector<ExportRecord> filled = unrecordedExports(now);
        filled.insert(filled.begin(), records_.rbegin(), records_.rend());
        std::erase_if(filled, [&, &ending = ending](const ExportRecord& record) {
            return partsOfAdapter(record.adapter).second != ending || !QFileInfo::exists(pathOf(record.adapter)) ||
                   isAsWritten(record, record.adapter);
        });
        if (const auto own = std::ranges::find(filled, now.modelName, &ExportRecord::modelName); own != filled.end()) {
            return own->adapter;
        }
        // Another model keeps the adapter that it took along from this name.
        const auto isAnothers = [&](const std::string& name) {
            return std::ranges::any_of(records_, [&](const ExportRecord& record) {
                return record.adapter == name && record.modelName != now.modelName &&
                       !isUnderAnEarlierName(record, now);
            });
        };
        std::string name = now.adapter;
        for (int number = 2; isAnothers(name); ++number) {
            name = fmt::format("{}{}{}", stem, number, ending);
        }
        if (const auto text = textOf(name); text && text->find("fill in reset in ") == std::string::npos) {
            return name;
        }
        const auto earlier =
            std::ranges::find_if(filled, [&](const ExportRecord& record) { return isUnderAnEarlierName(record, now); });
        return earlier == filled.end() ? name : earlier->adapter;
    }

    void refuseHarm(const ExportedFiles& files, const QStringList& sources) const {
        const auto refuse = [](const QString& path, const char* cause) {
            throw InputError("will not write to '" + path.toStdString() + "': " + cause);
        };
        const QString mainPath = pathOf(files.front().name);
        for (const ExportedFile& file : files) {
            const QString path = pathOf(file.name);
            if (&file != &files.front() && (path == mainPath || isSameFile(path, mainPath))) {
                refuse(mainPath,
                       file.isAdapter ? "it is the adapter" : "the tests need a file of that name beside them");
            }
            if (std::ranges::any_of(sources, [&](const QString& source) { return isSameFile(source, path); })) {
                refuse(path, "the export is made from it");
            }
        }
    }

    QStringList replaceRecords(ExportRecord now, const QStringList& sources) {
        std::vector<ExportRecord> replaced = records_;
        std::erase_if(replaced, [&](const ExportRecord& record) { return !isReplacedBy(record, now); });
        if (replaced.empty() && now.digests.size() == 1) {
            return {};
        }
        std::erase_if(records_, [&](const ExportRecord& record) {
            return std::ranges::count(replaced, record.mainFile, &ExportRecord::mainFile) > 0;
        });
        records_.push_back(std::move(now));
        QStringList removed;
        for (const ExportRecord& record : replaced) {
            for (const auto& file : record.digests) {
                const QString path = pathOf(file.first);
                const auto uses = [&](const ExportRecord& other) { return other.digests.contains(file.first); };
                const auto isIt = [&](const QString& source) { return isSameFile(source, path); };
                if (std::ranges::none_of(records_, uses) && std::ranges::none_of(sources, isIt) &&
                    isAsWritten(record, file.first) && QFile::remove(path)) {
                    removed.append(path);
                }
            }
        }
        saveExportRecords(folder_.path(), records_);
        return removed;
    }

    QDir folder_;
    std::vector<ExportRecord> records_;
};

} // namespace

std::string otherAdapterStem(const QString& folder, const ExportRequest& request, const ExportedFiles& files) {
    return ExportFolder(folder).otherAdapterStem(request, files);
}

SavedExport saveExport(const QString& folder, const ExportRequest& request, const ExportedFiles& files,
                       const QStringList& sources) {
    return ExportFolder(folder).save(request, files, sources);
}

} // namespace pathfront::inline formats
