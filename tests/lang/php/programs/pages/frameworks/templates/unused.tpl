<p>Never {{ shown }}</p>
