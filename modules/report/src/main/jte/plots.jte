@import org.smallbatch.figures.Page
@import java.util.List
@import org.smallbatch.report.plot.Plot
@param List<Plot> plots
<div class="figures">
@for(var plot : plots)
$unsafe{Page.figure(plot.svg(), "")}
@endfor
</div>
