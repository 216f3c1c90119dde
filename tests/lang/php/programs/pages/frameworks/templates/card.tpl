<p>Hello
{{ name }}</p>
