#include "core/io/source_element.h"

#include <QByteArray>
#include <QList>

namespace pathfront::inline io {
namespace {

constexpr std::string_view kSourceTagStart = "from:";

} // namespace

std::string tagOf(const SourceElement& element) {
    const auto encoded = [](const std::string& part) {
        return QByteArray::fromStdString(part).toPercentEncoding().toStdString();
    };
    return std::string(kSourceTagStart) + encoded(element.model) + '/' + encoded(element.id) + '/' +
           encoded(element.name);
}

std::optional<SourceElement> sourceElementOf(std::string_view tag) {
    if (!tag.starts_with(kSourceTagStart)) {
        return std::nullopt;
    }
    const QList<QByteArray> parts = QByteArrayView(tag).sliced(kSourceTagStart.size()).toByteArray().split('/');
    if (parts.size() != 3) {
        return std::nullopt;
    }
    const auto decoded = [&](int part) { return QByteArray::fromPercentEncoding(parts[part]).toStdString(); };
    return SourceElement{decoded(0), decoded(1), decoded(2)};
}

} // namespace pathfront::inline io
