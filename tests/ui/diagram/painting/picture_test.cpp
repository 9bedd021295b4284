#include "tests/support/suite.h"
#include "ui/diagram/painting/picture.h"

#include <QImage>
#include <QXmlStreamReader>

namespace pathfront {

class PictureTest : public QObject {
    Q_OBJECT

    static Diagram twoStates(const std::string& distance) {
        const SyntaxTree tree(
            "efsm 1\nstate \"<A&>\"\nstate B\nt: \"<A&>\" -> B on go\nlayout\nstate \"<A&>\" at (0, 0)\nstate B at (" +
            distance + ", 0)\n");
        return {std::make_shared<const DiagramContent>(readContent(tree, LabelMode::Whole)), storedPlacement(tree)};
    }

private Q_SLOTS:

    void svgKeepsNamesAsText() {
        QXmlStreamReader svg(pictureOf(twoStates("300"), PictureFormat::Svg));
        QVERIFY(svg.readNextStartElement());
        QVERIFY(svg.readElementText(QXmlStreamReader::IncludeChildElements).contains("<A&>"));
        QVERIFY(!svg.hasError());
    }

    void pngShowsTheWholeDiagramWithinALimit() {
        const Diagram diagram = twoStates("300");
        const QImage image = QImage::fromData(pictureOf(diagram, PictureFormat::Png));
        QVERIFY(image.width() > 2 * diagram.bounds().width());
        QCOMPARE(image.pixelColor(2, 2), QColor(Qt::white));
        QVERIFY(image.pixelColor(image.width() - 60, image.height() / 2) != QColor(Qt::white));
        QCOMPARE(QImage::fromData(pictureOf(twoStates("9000000"), PictureFormat::Png)).width(), 30'000);
    }

    void pdfIsOneCompletePage() {
        const QByteArray pdf = pictureOf(twoStates("300"), PictureFormat::Pdf);
        QVERIFY(pdf.startsWith("%PDF") && pdf.trimmed().endsWith("%%EOF") && pdf.contains("/Count 1"));
    }
};

PATHFRONT_SUITE(PictureTest)

} // namespace pathfront

#include "picture_test.moc"
