@import org.smallbatch.figures.Page
@param String title
@param String body
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<link rel="icon" href="data:,">
$unsafe{"<style>" + Page.asset(Page.class, "page.css") + "</style>"}
</head>
<body>
<main>
<h1>${title}</h1>
$unsafe{body}
</main>
</body>
</html>
