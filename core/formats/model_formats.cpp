#include "core/formats/model_formats.h"

#include <QFileInfo>
#include <QObject>
#include <QRegularExpression>

#include <algorithm>
#include <array>

namespace pathfront::inline formats {
namespace {

template <typename Test>
const ModelFormat* formatThat(const Test& test) {
    const auto found = std::ranges::find_if(modelFormats(), test);
    return found == modelFormats().end() ? nullptr : &*found;
}

const ModelFormat* formatMatchingFirst(const QString& text, QString ModelFormat::* pattern) {
    const ModelFormat* first = nullptr;
    qsizetype place = text.size();
    for (const ModelFormat& format : modelFormats()) {
        const qsizetype found = text.indexOf(QRegularExpression(format.*pattern, QRegularExpression::MultilineOption));
        if (!(format.*pattern).isEmpty() && found >= 0 && found < place) {
            first = &format;
            place = found;
        }
    }
    return first;
}

} // namespace

/// Each row declares its tag, so the list must stay out of any function and of the anonymous namespace.
constexpr auto kForeignFormats = std::to_array<ModelFormat (*)()>({
    describeFormat<struct GraphWalkerFormat>,
    describeFormat<struct GraphMlFormat>,
    describeFormat<struct ScxmlFormat>,
    describeFormat<struct DotFormat>,
    describeFormat<struct PlantUmlFormat>,
    describeFormat<struct MermaidFormat>,
    describeFormat<struct SmcFormat>,
    describeFormat<struct CsvFormat>,
    describeFormat<struct SlimFormat>,
    describeFormat<struct CppHeaderFormat>,
});

std::span<const ModelFormat> modelFormats() {
    static const std::vector<ModelFormat> formats = [] {
        std::vector<ModelFormat> all = {{"efsm", "Pathfront", {"efsm"}, R"(^\h*+efsm\h++\d)"}};
        std::ranges::transform(kForeignFormats, std::back_inserter(all), [](auto describe) { return describe(); });
        return all;
    }();
    return formats;
}

QStringList sharedExtensions() {
    return {"txt", "md", "markdown", "xml"};
}

QString filePatterns(const QStringList& extensions) {
    return "*." + extensions.join(u" *.");
}

QString modelFileFilter() {
    QStringList extensions;
    QString each;
    for (const ModelFormat& format : modelFormats()) {
        if (format.isReadable()) {
            extensions << format.extensions;
            each += QStringLiteral("%1 (%2);;").arg(format.title, filePatterns(format.extensions));
        }
    }
    return QObject::tr("Models (%1);;%2All files (*)").arg(filePatterns(extensions + sharedExtensions()), each);
}

const ModelFormat* formatNamed(std::string_view name) {
    return formatThat([name](const ModelFormat& format) { return format.name == name; });
}

const ModelFormat* formatOfExtension(const QString& path) {
    return formatThat([extension = QFileInfo(path).suffix().toLower()](const ModelFormat& format) {
        return format.extensions.contains(extension);
    });
}

const ModelFormat* formatOfContent(std::string_view bytes) {
    const QString text = QString::fromUtf8(bytes.data(), std::ssize(bytes));
    const ModelFormat* format = formatMatchingFirst(text, &ModelFormat::signature);
    return format != nullptr ? format : formatMatchingFirst(text, &ModelFormat::hint);
}

} // namespace pathfront::inline formats
