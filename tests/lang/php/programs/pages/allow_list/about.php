<about>
