<home>
