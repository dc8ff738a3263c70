<%-- A chart's SVG, whose text is already escaped. --%>
@param String svg
@param String caption
<figure>
$unsafe{svg}
@if(!caption.isEmpty())
<figcaption>${caption}</figcaption>
@endif
</figure>
