<h2>{title}</h2>
