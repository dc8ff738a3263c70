@import org.smallbatch.figures.table.TextTable
@param TextTable table
<h3>${table.title()}</h3>
<div class="scroll">
<table class="scores">
<thead><tr>
@for(var heading : table.header())
<th scope="col">${heading}</th>
@endfor
</tr></thead>
<tbody>
@for(var row : table.rows())
<tr>
<th scope="row">${row.get(0).text()}</th>
@for(var entry : row.subList(1, row.size()))
<td>@if(entry.bold())<b>${entry.text()}</b>@else${entry.text()}@endif
@if(!entry.detail().isEmpty())
<small>${entry.detail()}</small>
@endif
@if(!entry.warning().isEmpty())
<small class="warning">${entry.warning()}</small>
@endif
</td>
@endfor
</tr>
@endfor
</tbody>
</table>
</div>
<p class="muted">${table.note()}</p>
