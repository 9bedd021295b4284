#include "core/formats/models/scxml/scxml.h"

#include "core/formats/statechart/hierarchy.h"

#include <QXmlStreamReader>

#include <iterator>
#include <sstream>

namespace pathfront::inline formats {
namespace {

ScxmlElement readScxmlElement(QXmlStreamReader& xml, const QString& prefix, int line, int depth, std::size_t& count) {
    requireDocumentWithinLimits(count++, line);
    if (depth > Hierarchy::kMaxDepth) {
        refuseAt(line, "elements are nested more than " + std::to_string(Hierarchy::kMaxDepth) + " deep");
    }
    const QString name = xml.qualifiedName().toString();
    ScxmlElement element{(name.startsWith(prefix) ? name.sliced(prefix.size()) : name).toStdString(), line};
    for (const QXmlStreamAttribute& attribute : xml.attributes()) {
        element.attributes[attribute.qualifiedName().toString().toStdString()] =
            attribute.value().trimmed().toString().toStdString();
    }
    QString text;
    for (line = static_cast<int>(xml.lineNumber()); !xml.hasError() && xml.readNext() != QXmlStreamReader::EndElement;
         line = static_cast<int>(xml.lineNumber())) {
        if (xml.isStartElement()) {
            element.children.push_back(readScxmlElement(xml, prefix, line, depth + 1, count));
        } else if (xml.isCharacters()) {
            text += xml.text();
        } else if (xml.isEntityReference()) {
            xml.raiseError(QStringLiteral("entities are not followed"));
        }
    }
    element.text = text.trimmed().toStdString();
    return element;
}

} // namespace

std::string ScxmlElement::operator[](const std::string& attribute) const {
    const auto found = attributes.find(attribute);
    return found == attributes.end() ? std::string() : found->second;
}

std::vector<std::string> ScxmlElement::words(const std::string& attribute) const {
    std::istringstream stream((*this)[attribute]);
    return {std::istream_iterator<std::string>(stream), {}};
}

std::string ScxmlElement::literal(const std::string& attribute) const {
    const std::string code = (*this)[attribute + "expr"];
    if (code.empty()) {
        return (*this)[attribute];
    }
    const bool literal = code.size() > 1 && code.find_first_of("'\"") == 0 && code.find(code[0], 1) == code.size() - 1;
    return literal ? code.substr(1, code.size() - 2) : code;
}

std::string ScxmlElement::value() const {
    return attributes.contains("expr") ? (*this)["expr"] : text;
}

ScxmlElement parseScxmlDocument(std::string_view bytes) {
    QXmlStreamReader xml(QByteArray(bytes.data(), std::ssize(bytes)));
    // Real files leave the namespace out, or use prefixes that they never declare.
    xml.setNamespaceProcessing(false);
    ScxmlElement root;
    std::size_t count = 0;
    while (!xml.atEnd()) {
        xml.readNext();
        if (xml.isDTD() && !xml.entityDeclarations().isEmpty()) {
            xml.raiseError(QStringLiteral("entities are not followed"));
        } else if (xml.isStartElement()) {
            const QString name = xml.qualifiedName().toString();
            root =
                readScxmlElement(xml, name.left(name.indexOf(':') + 1), static_cast<int>(xml.lineNumber()), 0, count);
        }
    }
    if (xml.hasError()) {
        refuseAt(static_cast<int>(xml.lineNumber()), "this XML cannot be read: " + xml.errorString().toStdString());
    }
    if (root.name != "scxml") {
        refuseAt(root.line, "expected <scxml>, but found <" + root.name + ">");
    }
    return root;
}

} // namespace pathfront::inline formats
